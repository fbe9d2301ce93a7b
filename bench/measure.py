"""Runs a command under caps on time and memory, and measures it."""
import os
import resource
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

MEMORY_MB = 2048


@dataclass
class Usage:
    wall: float = 0
    cpu: float = 0
    megabytes: float = 0

    def then(self, other: "Usage") -> "Usage":
        return Usage(self.wall + other.wall, self.cpu + other.cpu, max(self.megabytes, other.megabytes))


@dataclass
class Process:
    status: int
    output: str
    errors: str
    usage: Usage
    timed_out: bool


def execute(words: list[str], folder: Path, seconds: float, address_space_mb: int | None = None) -> Process:
    """`seconds` is on the wall clock. The command and its children are killed when it runs out."""
    def cap() -> None:
        if address_space_mb:
            resource.setrlimit(resource.RLIMIT_AS, (address_space_mb << 20, address_space_mb << 20))

    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors,
                                 start_new_session=True, preexec_fn=cap if address_space_mb else None)
        timer = threading.Timer(max(seconds, 0), os.killpg, (child.pid, signal.SIGKILL))
        timer.start()
        try:
            # The child is left unreaped until the timer is off, so that its id cannot pass to another process.
            os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
            wall = time.perf_counter() - start
        finally:
            timer.cancel()
            timer.join()
            os.killpg(child.pid, signal.SIGKILL)
            _, status, used = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        return Process(child.returncode, output.read().decode(errors="replace"), errors.read().decode(errors="replace"),
                       Usage(wall, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024),
                       child.returncode == -signal.SIGKILL and wall >= seconds)
