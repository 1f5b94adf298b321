"""The download's entry point."""

import multiprocessing

from mmv_arcade.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # the bot's process is this same program
    main(prog_name="mmv-arcade")
