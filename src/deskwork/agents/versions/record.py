"""An agent's version as a run stores it."""

from pydantic import Field

from deskwork.scoring.record import Record


class AgentVersion(Record):
    commit: str | None = None
    """Of the git repository that holds the agent's files, or else the current folder."""
    changes: str | None = None
    """A digest of `changed` and `untracked`. None if there are none."""
    changed: dict[str, str] = Field(default_factory=dict)
    """A digest of each tracked file that differs from the commit."""
    untracked: dict[str, str] = Field(default_factory=dict)
    """A digest of each source or settings file that git neither tracks nor ignores."""
    files: dict[str, str] = Field(default_factory=dict)
    """A digest of each file that the agent was given, and of its template."""
    code: str | None = None
    """For a function of the calling program, a digest of its code and of the plain values that it reads."""
    release: str | None = None
    """What a named agent's program says of its version."""

    def difference(self, now: "AgentVersion") -> str:
        """How today's agent differs from this one, or nothing.

        A file that has appeared since is no difference unless git tracks it: most likely the run has made it.
        """
        pairs = [(self.files, now.files), (self.untracked, now.untracked)]
        paths = [path for before, after in pairs for path in before if before[path] != after.get(path)]
        if paths and (self.commit == now.commit or paths[0] in self.files):
            return f"{paths[0]} has changed"
        if self.commit != now.commit:
            return f"its git commit was {(self.commit or 'none')[:12]}, and is now {(now.commit or 'none')[:12]}"
        if differing := self.changed.items() ^ now.changed.items():
            return f"{min(differing)[0]} has changed"
        if self.release != now.release:
            return f"it was {self.release}, and is now {now.release}"
        return "" if self.code == now.code else "its function, or a value that it reads, has changed"

    def brief(self) -> str:
        """A few words that tell it from another, as in `3f9c2ab+d41d8c`. Empty if nothing is known."""
        commit = self.commit and self.commit[:7] + (f"+{self.changes[:6]}" if self.changes else "")
        return ", ".join(filter(None, [self.release, commit]))
