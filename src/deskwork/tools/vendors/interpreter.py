"""Read a small part of Python from its syntax tree. The code is never compiled or run.

It can reach plain values, and the functions that it is given. It cannot reach any object's attributes, and the work
that it may cause is bounded.
"""

import ast
import warnings
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from deskwork.box.channel import Refused
from deskwork.tools.vendors import values

MOST_WORK = 300_000
"""Each statement counts as one, and each expression as the size of its value."""
Scope = MutableMapping[str, Any]
Words = Mapping[str, Callable[[], None]]
"""Names that are statements by themselves."""


@dataclass(frozen=True)
class Function:
    name: str
    call: Callable[..., Any] = field(repr=False)


@dataclass(frozen=True)
class Module:
    name: str
    members: Mapping[str, object] = field(repr=False)


@dataclass(frozen=True)
class Block:
    """What `with` takes."""

    enter: Callable[[], None] = field(repr=False)
    leave: Callable[[], None] = field(repr=False)


class _Break(Exception):
    pass


class _Continue(Exception):
    pass


class _Return(Exception):
    pass


def is_python(code: str) -> bool:
    try:
        _parse(code)
    except Refused:
        return False
    return True


def _parse(code: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of a backslash in a string.
            return ast.parse(code)
    except SyntaxError as error:
        raise Refused(f"line {error.lineno or 1} is not Python: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise Refused("the code cannot be read as Python") from None


def interpret(code: str, modules: Iterable[Module], functions: Iterable[Function], words: Words) -> None:
    """Call the functions as the code says. The modules need no import. Raises Refused, with the line and the cause."""
    tree, reader = _parse(code), _Interpreter({module.name: module for module in modules}, words)
    built_ins = [*(Function(*each) for each in values.BUILT_INS.items()), *functions]
    try:
        reader.run(tree.body, {"__name__": "__main__", **reader.modules, **{each.name: each for each in built_ins}})
    except (_Break, _Continue, _Return):
        raise Refused(f"line {reader.line}: break, continue or return is out of place") from None
    except RecursionError:
        raise Refused(f"line {reader.line}: the code is nested too deeply") from None
    except KeyError as error:
        raise Refused(f"line {reader.line}: there is no key {str(error)[:80]}") from None
    except (Refused, ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise Refused(f"line {reader.line}: {str(error)[:400]}") from None


class _Interpreter:
    def __init__(self, modules: Mapping[str, Module], words: Words) -> None:
        self.modules, self.line, self._words, self._work = modules, 1, words, 0

    def run(self, statements: Iterable[ast.stmt], scope: Scope) -> None:
        for statement in statements:
            self.line = statement.lineno
            self._spend(1)
            self._statement(statement, scope)

    def _statement(self, node: ast.stmt, scope: Scope) -> None:
        match node:
            case ast.Pass():
                pass
            case ast.Expr(ast.Name(word)) if word in self._words:
                self._words[word]()
            case ast.Expr(value):
                if isinstance(unused := self._value(value, scope), Function | Block):
                    raise Refused("this does nothing: " + ("call it" if isinstance(unused, Function) else "use `with`"))
            case ast.Import(names):
                # A module that is not supported is refused where it is used, since many are imported in vain.
                scope.update({each.asname or each.name: self._module(each.name) for each in names})
            case ast.ImportFrom(str(name), names):
                members = self._module(name).members
                for each in names:
                    absent = Module(f"{name}.{each.name}", {})
                    one = {each.asname or each.name: members.get(each.name, absent)}
                    scope.update(members if each.name == "*" else one)
            case ast.Assign(targets, value):
                found = self._value(value, scope)
                for target in targets:
                    self._assign(target, found, scope)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value, scope), scope)
            case ast.AugAssign(target, operator, value):
                self._assign(target, self._value(ast.BinOp(target, operator, value), scope), scope)
            case ast.If(test, body, otherwise):
                self.run(body if self._value(test, scope) else otherwise, scope)
            case ast.For(target, items, body, []):
                for item in list(self._value(items, scope)):
                    self._assign(target, item, scope)
                    if not self._goes_on(body, scope):
                        break
            case ast.While(test, body, []):
                while self._value(test, scope) and self._goes_on(body, scope):
                    pass
            case ast.With(items, body):
                self._within([self._value(item.context_expr, scope) for item in items], body, scope)
            case ast.Try(body, _, otherwise, final):  # An error refuses the whole code, so no handler is ever reached.
                try:
                    self.run([*body, *otherwise], scope)
                except (_Break, _Continue, _Return):
                    self.run(final, scope)
                    raise
                self.run(final, scope)
            case ast.FunctionDef(name, ast.arguments([], _, None, [], _, None, defaults), _, []):
                given = [self._value(each, scope) for each in defaults]
                scope[name] = Function(name, partial(self._call_own, node, given, scope))
            case ast.Return(value):
                raise _Return(self._value(value, scope) if value else None)
            case ast.Break():
                raise _Break
            case ast.Continue():
                raise _Continue
            case _:
                raise _unsupported(node)

    def _module(self, name: str) -> Module:
        return self.modules.get(name) or Module(name, {})

    def _goes_on(self, body: list[ast.stmt], scope: Scope) -> bool:
        """Go once through a loop's body."""
        try:
            self.run(body, scope)
        except _Break:
            return False
        except _Continue:
            pass
        return True

    def _within(self, blocks: list[Any], body: list[ast.stmt], scope: Scope) -> None:
        if not all(isinstance(block, Block) for block in blocks):
            raise Refused("`with` takes only pyautogui.hold")
        for block in blocks:
            block.enter()
        try:
            self.run(body, scope)
        finally:
            for block in reversed(blocks):
                block.leave()

    def _call_own(self, node: ast.FunctionDef, defaults: list[Any], scope: Scope, /, *given: Any, **named: Any) -> Any:
        names = [each.arg for each in node.args.args]
        bound = dict(zip(names[::-1], defaults[::-1], strict=False)) | dict(zip(names, given, strict=False)) | named
        if bound.keys() != set(names) or len(given) > len(names) or named.keys() & names[: len(given)]:
            raise Refused(f"{node.name} takes {', '.join(names) or 'no arguments'}")
        try:
            self.run(node.body, ChainMap(bound, scope))
        except _Return as returned:
            return returned.args[0]
        return None

    def _assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                scope[name] = value
            case ast.Tuple(parts) | ast.List(parts):
                if len(value) != len(parts):
                    raise Refused(f"{len(value)} values cannot be given to {len(parts)} names")
                for part, item in zip(parts, value, strict=True):
                    self._assign(part, item, scope)
            case ast.Subscript(container, index) if not isinstance(index, ast.Slice):
                self._value(container, scope)[self._value(index, scope)] = value
            case ast.Attribute(owner, name) if name.isupper() and isinstance(self._value(owner, scope), Module):
                pass  # A setting such as PAUSE or FAILSAFE, which has no part here.
            case _:
                raise _unsupported(target)

    def _value(self, node: ast.expr, scope: Scope) -> Any:
        value = self._expression(node, scope)
        self._spend(values.size_of(value))
        return value

    def _expression(self, node: ast.expr, scope: Scope) -> Any:
        of = partial(self._value, scope=scope)
        match node:
            case ast.Constant(None | int() | float() | str() as value):
                return value
            case ast.Name(name) if name in scope:
                return scope[name]
            case ast.Name(name):
                raise Refused(f"{name[:80]} is not defined, or is not supported")
            case ast.List(items):
                return self._spread(items, scope)
            case ast.Tuple(items):
                return tuple(self._spread(items, scope))
            case ast.Dict(keys, items) if all(keys):
                return {of(key): of(item) for key, item in zip(keys, items, strict=True) if key}
            case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]):
                return self._comprehension(item, loop, ChainMap({}, scope))
            case ast.JoinedStr(parts):
                return "".join(map(of, parts))
            case ast.FormattedValue(value, conversion, form):
                shown = of(value) if conversion < 0 else (str if chr(conversion) == "s" else repr)(of(value))
                return values.formatted(shown, of(form) if form else "")
            case ast.BinOp(left, operator, right) if type(operator) in values.OPERATORS:
                return values.OPERATORS[type(operator)](of(left), of(right))
            case ast.UnaryOp(unary, operand) if type(unary) in values.OPERATORS:
                return values.OPERATORS[type(unary)](of(operand))
            case ast.Compare(left, comparisons, rights):
                sides = [of(left), *map(of, rights)]
                return all(values.OPERATORS[type(each)](*sides[at : at + 2]) for at, each in enumerate(comparisons))
            case ast.BoolOp(joiner, [*firsts, last]):
                for found in map(of, firsts):
                    if bool(found) == isinstance(joiner, ast.Or):
                        return found
                return of(last)
            case ast.IfExp(test, chosen, otherwise):
                return of(chosen if of(test) else otherwise)
            case ast.Subscript(container, ast.Slice(start, stop, step)):
                return of(container)[slice(*(of(each) if each else None for each in (start, stop, step)))]
            case ast.Subscript(container, index):
                return of(container)[of(index)]
            case ast.Attribute(owner, name):
                return _member(of(owner), name)
            case ast.Call(callee, given, keywords):
                return self._call(of(callee), given, keywords, scope)
        raise _unsupported(node)

    def _spread(self, items: list[ast.expr], scope: Scope) -> list[Any]:
        found: list[Any] = []
        for item in items:
            found += self._value(item.value, scope) if isinstance(item, ast.Starred) else [self._value(item, scope)]
            values.check_length(len(found), values.MOST_ITEMS)
        return found

    def _comprehension(self, item: ast.expr, loop: ast.comprehension, scope: Scope) -> list[Any]:
        found = []
        for each in list(self._value(loop.iter, scope)):
            self._assign(loop.target, each, scope)
            if all(self._value(test, scope) for test in loop.ifs):
                found.append(self._value(item, scope))
        return found

    def _call(self, function: object, given: list[ast.expr], keywords: list[ast.keyword], scope: Scope) -> Any:
        if not isinstance(function, Function):
            raise Refused(f"{function.name if isinstance(function, Module) else 'this'} cannot be called")
        named: dict[str, Any] = {}
        for each in keywords:
            named |= {each.arg: self._value(each.value, scope)} if each.arg else self._value(each.value, scope)
        return function.call(*self._spread(given, scope), **named)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise Refused("the code works out too much, or never ends")


def _member(owner: object, name: str) -> object:
    if isinstance(owner, Module):
        if name not in owner.members:
            raise Refused(f"{owner.name}.{name} is not supported: only the mouse and keyboard can be used")
        return owner.members[name]
    if isinstance(owner, values.Position | values.Extent) and name in owner._fields:
        return owner[owner._fields.index(name)]
    if method := values.METHODS.get(type(owner), {}).get(name):
        return Function(name, partial(method, owner))
    raise Refused(f".{name[:80]} is not supported")


def _unsupported(node: ast.AST) -> Refused:
    return Refused(f"`{ast.unparse(node).splitlines()[0][:80]}` is not supported")
