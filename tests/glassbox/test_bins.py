import numpy as np
import pytest

from mmv_arcade.engine.bins import AmountOverflow, BinTable, Resource
from mmv_arcade.engine.fields import LARGEST_AMOUNT

COAL, CASH = Resource("coal", 240), Resource("cash", 240, overdraws=True)


def test_a_transaction_is_all_or_nothing():
    table = BinTable()
    cash, coal = table.open(CASH, 1), table.open(COAL, 1)
    assert not table.transact({cash: 100, coal: -241})
    assert (table.parts(cash), table.parts(coal)) == (240, 240)
    assert table.transact({cash: -241, coal: -240})
    assert (table.units(cash), table.units(coal)) == (-1, 0)


def test_a_column_is_withdrawn_whole_or_not_at_all():
    table = BinTable()
    rows = np.array([table.open(COAL, units) for units in range(1, 41)])
    assert not table.withdraw(rows, np.full(40, 241))
    assert table.withdraw(rows, np.full(40, 240))
    assert table.column(rows).tolist() == [240 * units for units in range(40)]


def test_an_amount_never_wraps_round():
    table = BinTable()
    cash, coal = table.open(CASH), table.open(COAL)
    table.transact({cash: LARGEST_AMOUNT})
    with pytest.raises(AmountOverflow, match="cash passed"):
        table.transact({coal: 1, cash: 1})
    assert (table.parts(cash), table.parts(coal)) == (LARGEST_AMOUNT, 0)


def test_a_reopened_bin_holds_nothing_of_the_last():
    table = BinTable()
    table.close(table.open(COAL, 5))
    assert table.parts(table.open(CASH)) == 0
