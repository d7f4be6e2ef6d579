"""What the checks share. `make interop` runs them.

Each reader is also given a file that is spoiled, to show that it would notice.
"""

import os
import pathlib
import subprocess
import tempfile
import unittest


def run(*command, input=None):
    """Returns what a program prints, and fails if it does."""
    done = subprocess.run(command, input=input, capture_output=True, timeout=120)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} failed: {(done.stdout + done.stderr).decode()}")
    return done.stdout


class ExportTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def export(self, script, extension, *flags):
        path = self.folder / f"model.{extension}"
        run(os.environ["ZEROSET"], "export", "-e", script, "-o", path, *flags)
        return path
