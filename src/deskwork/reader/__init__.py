"""From an office file to an artifact, through a warm LibreOffice in a box of its own."""

from deskwork.reader.package import MAX_BYTES, SUFFIXES, Unreadable, load
from deskwork.reader.session import READER_VERSION, Reader, ReaderBroke, Reading

__all__ = ["MAX_BYTES", "READER_VERSION", "SUFFIXES", "Reader", "ReaderBroke", "Reading", "Unreadable", "load"]
