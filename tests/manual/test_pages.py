"""The manual's links, command lines, names and imports, held to the product."""

import ast
import inspect
import pkgutil
import re
import shlex
from functools import cache
from importlib import import_module

import pytest
import typer
from support.manual import PAGES, ROOT, blocks, prose

from deskwork import authoring
from deskwork.cli import COMMANDS
from deskwork.cli.act import parse_arguments
from deskwork.client import Desk
from deskwork.tools.catalogue import TOOLS
from deskwork.tools.vendors.tools import VENDOR_TOOLS

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
NOT_INSTALLED = {"browser_use"}
"""Its example is run in an environment of its own, by tests/agents/test_cdp_agents.py."""
OTHER_OPTIONS = {
    "--convert-to",
    "--epochs",
    "--max-samples",
    "--password",
    "--rm",
    "--solver",
    "--store-readings",
    "--user",
    "--version",
}
"""Those that the manual names and no deskwork command takes, such as Podman's and Inspect's."""


def spans(page):
    return re.findall(r"`([^`]+)`", prose(page))


def links(page):
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]+`", "", prose(page)))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@cache
def parser(name):
    app = typer.Typer(add_completion=False)
    app.command(name)(import_module(f"deskwork.cli.{name}").command)
    return typer.main.get_command(app)


def parse(words):
    """Raise unless the words after `deskwork` are a command, with arguments that it takes."""
    name, *rest = (word for word in words if word != "-v")
    assert name in COMMANDS
    if name == "act" and rest:
        arguments = parse_arguments(rest[1:])
        if rest[0] not in VENDOR_TOOLS:  # These take a vendor's own fields. test_vendor_actions.py runs them.
            TOOLS[rest[0]].signature.check(arguments)
    elif name == "usage":
        inspect.signature(Desk.usage).bind(None, **parse_arguments(rest))
    elif name not in ("act", "say"):
        parser(name).make_context(name, rest)


def command_lines(page):
    """The words after each `deskwork` in shell examples, and in the text where it gives more than a command's name."""
    lines = [line for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines()]
    lines += [span for span in spans(page) if len(span.split()) > 2 and not re.search(r"\b(COMMAND|TOOL)\b", span)]
    called = (re.match(r"(?:\w+=\S+ )*(?:\S+/)?deskwork (.*)", line, re.S) for line in lines)
    return [shlex.split(line[1], comments=True) for line in called if line]


@every_page
def test_links_lead_somewhere(page):
    for link in (link for link in links(page) if "://" not in link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    listed = {link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= listed


@every_page
def test_command_lines_parse(page):
    for words in command_lines(page):
        print(words)
        parse(words)


@pytest.mark.parametrize(
    "line", ["rerun", "run --agnet idle", "open T1 --max-steps many", "act launch name=calc", "usage cost=1"]
)
def test_a_wrong_command_line_would_be_noticed(line, tmp_path):
    (tmp_path / "page.md").write_text(f"```sh\nKEY=1 deskwork {line}  # a remark\n```\n")
    (words,) = command_lines(tmp_path / "page.md")
    with pytest.raises(Exception, match=r"rerun|--agnet|integer|name|cost"):
        parse(words)


@every_page
def test_the_options_that_it_names_exist(page):
    parsers = [parser(name) for name in COMMANDS if name not in ("act", "say", "usage")]
    options = {option for each in parsers for parameter in each.params for option in parameter.opts}
    named = {option for span in spans(page) for option in re.findall(r"(?<!\S)--[a-z][a-z-]*", span)}
    assert named - options - OTHER_OPTIONS == set()


@every_page
def test_python_examples_compile_and_their_imports_resolve(page):
    for code in blocks(page, "python"):
        compile(code, page.name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        for line in (
            ast.unparse(node) for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Import | ast.ImportFrom)
        ):
            if line.split()[1] not in NOT_INSTALLED:
                exec(line, {})


@pytest.mark.parametrize(
    "name", ["authoring.md", "checks.md", "checks-tables.md", "claims.md", "live-web.md", "sites.md"]
)
def test_the_functions_that_task_authors_are_shown_exist(name):
    source = "\n".join(path.read_text("utf-8") for path in ROOT.glob("src/deskwork/**/*.py"))
    defined = set(re.findall(r"^ *(?:def|class) (\w+)", source, re.M))
    called = (re.match(r"[\w.]*?(\w+)\(", span) for span in spans(ROOT / "docs" / name))
    assert {call[1] for call in called if call} - defined == set()


@every_page
def test_the_modules_and_names_that_it_gives_exist(page):
    for name in (re.match(r"deskwork(\.\w+)+", span) for span in spans(page)):
        if name:
            pkgutil.resolve_name(name[0])


def test_the_list_of_what_to_import_is_whole():
    table = prose(ROOT / "docs/authoring.md").partition("## What to import")[2]
    assert sorted(re.findall(r"`(\w+)`(?=,| \|)", table)) == sorted(authoring.__all__)
