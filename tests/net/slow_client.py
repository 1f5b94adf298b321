"""A client that plays until a mid-turn choice, prints its state, and waits to be killed."""

import sys

from mmv_arcade.net.guest import Guest
from mmv_arcade.net.invite import Invite
from mmv_arcade.net.messages import Ready

if __name__ == "__main__":
    guest = Guest.join(Invite.read(sys.argv[1]), ["Dawdler"])
    while not guest.roster:
        guest.tend(0.1)
    guest.send(Ready(ready=True))
    while len(guest.answers) < 2 or guest.mirror.session.tick < 20:
        if guest.answers:
            guest.answer(guest.answers[0])
        guest.tend(0.1)
    print(guest.roster.yours[0], guest.mirror.session.tick, guest.mirror.session.hash(), flush=True)
    sys.stdin.read()
