"""What a command costs, from its start to its exit."""

import hashlib
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from checks.binary import TIMEOUT_SECONDS, Argument, CommandFailed


@dataclass(frozen=True)
class Cost:
    processor: float
    wall: float
    megabytes: float
    # Of standard output.
    digest: str

    def then(self, later: "Cost") -> "Cost":
        return Cost(
            self.processor + later.processor,
            self.wall + later.wall,
            max(self.megabytes, later.megabytes),
            self.digest + later.digest,
        )

    def least(self, other: "Cost") -> "Cost":
        """Other work on the machine only ever adds time, so the least is the truest."""
        return Cost(
            min(self.processor, other.processor),
            min(self.wall, other.wall),
            max(self.megabytes, other.megabytes),
            self.digest,
        )


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(
    command: Sequence[Argument],
    folder: Path,
    threads: int | None = None,
    seconds: int = TIMEOUT_SECONDS,
    is_bare: bool = False,
) -> Cost:
    """Runs the command in `folder`, and raises TimeoutError if it takes over `seconds`.

    The programs that limit time and read memory add some milliseconds. A bare run has neither.
    """
    environment = os.environ | ({"RAYON_NUM_THREADS": str(threads)} if threads else {})
    # A direct child would inherit this script's peak memory, so GNU time reads it instead.
    wrappers = [] if is_bare else ["timeout", str(seconds), "time", "--format=%M"]
    words = [*wrappers, *map(str, command)]
    with tempfile.TemporaryFile() as output:
        processor, wall = children_seconds(), time.perf_counter()
        result = subprocess.run(
            words,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        processor, wall = children_seconds() - processor, time.perf_counter() - wall
        if result.returncode == 124:
            raise TimeoutError(f"stopped after {seconds} s")
        if result.returncode:
            raise CommandFailed(f"{' '.join(words)}\n{result.stderr[-2000:]}")
        output.seek(0)
        digest = hashlib.file_digest(output, "sha256").hexdigest()
    kibibytes = 0 if is_bare else int(result.stderr.split()[-1])
    return Cost(processor, wall, kibibytes * 1024 / 1e6, digest)
