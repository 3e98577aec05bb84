"""The plainest site: a table of paths."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import unquote

from deskwork.tasks.site import Request, Response

Handler = Callable[[Request], str | Response]

NOT_FOUND = Response(b"<!doctype html><title>Not found</title><h1>Page not found</h1><a href='/'>Home</a>", 404)


@dataclass(frozen=True)
class Website:
    """A site whose paths each give HTML, a response, or a function from the request to either.

    A path answers every method and any query, so a form needs only a page to be sent to.
    """

    host: str
    paths: Mapping[str, str | Response | Handler]

    def __post_init__(self) -> None:
        object.__setattr__(self, "host", self.host.lower())
        if "/" in self.host:
            raise ValueError(f"a site's host is a bare name such as shop.example, not {self.host!r}")
        for path, page in self.paths.items():
            if not path.startswith("/") or "?" in path or "#" in path:
                raise ValueError(f"a path of {self.host} begins with / and has no query, unlike {path!r}")
            if not (isinstance(page, str | Response) or callable(page)):
                raise ValueError(f"{self.host}{path} must be HTML, a Response or a function, not {type(page).__name__}")
        object.__setattr__(self, "paths", {unquote(path): page for path, page in self.paths.items()})

    def respond(self, request: Request) -> Response:
        found = self.paths.get(request.path, NOT_FOUND)
        answer = found(request) if callable(found) else found
        return answer if isinstance(answer, Response) else Response(answer)


def redirect(location: str) -> Response:
    """Send the browser on to another address, as sites do after a form."""
    return Response(status=303, headers={"location": location})
