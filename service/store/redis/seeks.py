"""The seeks, and their queues."""

from dataclasses import dataclass


@dataclass
class SeekStore:
    pass
