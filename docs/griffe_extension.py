"""Makes the API reference speak in public names, which the source text alone does not."""

import ast
import copy
import dataclasses
import doctest
import importlib
import inspect
import itertools
import re
import typing

import attrs
import griffe

MAIN_NAMES = ("game", "Rules", "State", "Record", "SquareGrid", "HexGrid", "Picture")
STAND_INS = {  # What is only for type checkers, and the public name that it stands for.
    "AnyBot": "bots.Bot",
    "Starts": "Rules",
    "_Starts": "Rules",
    "_Under": "State",
    "_Record": "records.Record",
    "_BoardOfSet": "topology.Board",
}
# What is only named on its page: second spellings, and helpers that no guide uses. A name that two
# modules export is described in the one that defines it.
ONLY_NAMED = {
    "authoring": (
        "brief check_choice check_player check_rng check_type check_whole needs_extra progress_bar "
        "repr_of_changes unchecked_constructor"
    ),
    "games.conect_go.Deck": "read_csv",
    "games.conect_go.Plan": "check read_csv",
    "lab": "SweepReport sweep",
    "tables": "normalize",
    "topology": "cell_name looks_like_name",
}
NOT_CONSTRUCTED = re.compile(r"(Get|Make)\s+one\s+(from|with)")


class PublicFace(griffe.Extension):
    """Rewrites each public module once the whole package has been read."""

    def on_package(self, *, pkg, **_):
        """Put the names in order, complete the classes, and spell out what is private."""
        exported = [(mod, name) for mod in _public_modules(pkg) for name in mod.exports or ()]
        targets = [_target(mod[name]) for mod, name in exported]
        public = {target.path: target for target in targets}
        classes = [target for target in public.values() if target.is_class]
        for cls in classes:
            _inherit(cls)
        for cls in classes:
            _construct(cls)
            _name_base(cls, public)
        for target in public.values():
            for each in target.members.values() if target.is_class else [target]:
                _rewrite(each, lambda expr: _spelled_out(expr, pkg, public))
        for (mod, name), target in zip(exported, targets, strict=True):
            if name != target.name:
                mod.set_member(name, _synonym(name, target))
            else:
                for each in (target, *target.members.values()):
                    _import_in_example(each.docstring, mod)
        for mod in _public_modules(pkg):
            _import_in_example(mod.docstring, mod)
            _arrange(mod, sorted(mod.exports or (), key=lambda name, mod=mod: _rank(mod[name])))
        for mod, home, names in list(_repeated(pkg)):
            _only_name(mod, names, f"Repeated here from [`{home}`][{home}]")
        for path, names in ONLY_NAMED.items():
            _only_name(_target(pkg[path]), names.split(), "Also public, and described by `help`")


def on_post_page(output, **_):
    """As a hook of MkDocs: drop the tooltips, which show the private module of a type."""
    return re.sub(r'<span title="boardrules\.[\w.]+">', "<span>", output)


def _repeated(pkg):
    """Yield each module that repeats names of another, with that one's path and the names."""
    for mod, home in itertools.permutations(_public_modules(pkg), 2):
        shared = sorted({*(mod.exports or ())} & {*(home.exports or ())})
        names = [name for name in shared if _target(mod[name]).path.startswith(f"{home.path}._")]
        if names:
            yield mod, home.path, names


def _only_name(parent, names, heading):
    parent.docstring.value += f"\n\n{heading}: {', '.join(f'`{name}`' for name in names)}."
    for name in names:
        del parent.members[name]


def _public_modules(mod):
    yield mod
    for name, member in mod.members.items():
        if not member.is_alias and member.is_module and not name.startswith("_"):
            yield from _public_modules(member)


def _target(member):
    return member.final_target if member.is_alias else member


def _real(obj):
    return getattr(importlib.import_module(obj.module.path), obj.name)


def _name(obj):
    return griffe.ExprName(obj.name, obj.module)


def _synonym(name, target):
    docstring = griffe.Docstring(f"Another name for `{target.name}`.")
    return griffe.Attribute(name, value=_name(target), docstring=docstring)


def _import_in_example(docstring, mod):
    """Start an example by importing the module's names that it uses, so that it can be pasted."""
    examples = doctest.DocTestParser().get_examples(docstring.value) if docstring else []
    nodes = [node for example in examples for node in ast.walk(ast.parse(example.source))]
    used = {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}
    used -= {
        node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store
    }
    used -= {node.name for node in nodes if isinstance(node, ast.alias)}
    if names := sorted(used & set(mod.exports or ())):
        line = f">>> from {mod.path} import {', '.join(names)}"
        docstring.value = re.sub(r"( *)>>>", rf"\1{line}\n\g<0>", docstring.value, count=1)


def _rank(member):
    """Put the main names first, then functions, classes, other values, and errors."""
    target = _target(member)
    if member.name in MAIN_NAMES:
        return 0, MAIN_NAMES.index(member.name)
    if target.is_class:
        return (4 if issubclass(_real(target), Exception) else 2), member.name
    return (1 if target.is_function else 3), member.name


def _arrange(parent, names):
    """A page follows the order of the source, or for an imported class that of its members."""
    for line, name in enumerate(names, 1):
        member = parent.members[name] = parent.members.pop(name)
        setattr(member, "alias_lineno" if member.is_alias else "lineno", line)


def _ancestors(cls, bound):
    """Yield each of our base classes, with what its type variables stand for."""
    for base in cls.bases:
        if not base.canonical_path.startswith(f"{cls.package.name}."):
            continue
        parent, arguments = _target(cls.modules_collection[base.canonical_path]), {}
        if isinstance(base, griffe.ExprSubscript):
            given = _replaced(base.slice, _binder(bound))
            variables = (variable.__name__ for variable in _real(parent).__parameters__)
            arguments = dict(zip(variables, getattr(given, "elements", [given]), strict=True))
        yield parent, arguments
        yield from _ancestors(parent, arguments)


def _binder(bound):
    return lambda expr: bound.get(expr.name) if isinstance(expr, griffe.ExprName) else None


def _inherit(cls):
    """Copy in the inherited members with this class's types, in the order of the base's page."""
    ancestors = list(_ancestors(cls, {}))
    lineage = [*(parent for parent, _ in reversed(ancestors)), cls]
    order = dict.fromkeys(name for each in lineage for name in each.members)
    for parent, bound in ancestors:
        for name, member in parent.members.items():
            if name not in cls.members:
                cls.set_member(name, twin := copy.copy(member))
                if member.docstring:
                    twin.docstring = copy.copy(member.docstring)
                    twin.docstring.parent = twin
                _rewrite(twin, _binder(bound))
            elif member.docstring and member.is_function and not cls[name].docstring:
                cls[name].docstring = griffe.Docstring(member.docstring.value, parent=cls[name])
    _arrange(cls, sorted(order, key=lambda name: _member_rank(cls[name])))


def _member_rank(member):
    """Put the ways to make a value first, then its attributes, then its methods."""
    makes = "classmethod" in member.labels and member.name != "draw_variant"
    return not makes, member.is_function


def _construct(cls):
    """Show the real signature of a class that users construct, and none for the others."""
    real = _real(cls)
    fields = {f.alias: f for f in attrs.fields(real) if f.init} if attrs.has(real) else {}
    declared = {name: cls[name] for name in fields if name in cls.members}
    for member in declared.values():
        member.value = None  # The call of `attrs.field`.
    if "__init__" in cls.members:
        shown = (each for each in cls["__init__"].parameters if not each.name.startswith("_"))
        cls["__init__"].parameters = griffe.Parameters(*shown)
    if hasattr(real, "legal_moves") or NOT_CONSTRUCTED.search(real.__doc__):
        cls.members.pop("__init__", None)
    elif attrs.has(real) and "__init__" not in cls.members and fields.keys() == declared.keys():
        parameters = [griffe.Parameter("self", kind=griffe.ParameterKind.positional_or_keyword)]
        for name, parameter in inspect.signature(real).parameters.items():
            kind = griffe.ParameterKind[parameter.kind.name.lower()]
            annotation, default = declared[name].annotation, _default(fields[name].default)
            parameters.append(
                griffe.Parameter(name, annotation=annotation, kind=kind, default=default)
            )
        cls.set_member(
            "__init__", griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
        )


def _default(default):
    if default is attrs.NOTHING:
        return None
    if isinstance(default, attrs.Factory):
        return "..." if default.takes_self else f"{default.factory.__qualname__}()"
    return repr(default)


def _name_base(cls, public):
    """Leave a class only its nearest base that a user can name."""
    ours = {_real(each): _name(each) for each in public.values() if each.is_class}
    bases = (
        ours.get(base, base.__name__)
        for base in _real(cls).__mro__[1:-1]
        if base in ours or base is typing.Protocol or base.__module__ == "builtins"
    )
    cls.bases = list(bases)[:1]


def _spelled_out(expr, pkg, public):
    """Give what a private alias, constant or protocol stands for, or else `None`."""
    if not isinstance(expr, griffe.ExprName | griffe.ExprAttribute | griffe.ExprSubscript):
        return None
    path = expr.canonical_path
    if path == "random.Random":  # Not the bot of that name.
        return path
    if not path.startswith(f"{pkg.name}.") or "(" in path:
        return None
    target = _target(pkg.modules_collection[path])
    if target.path in public or not target.parent.is_module:
        return None
    if target.name in STAND_INS:
        return _name(_target(pkg[STAND_INS[target.name]]))
    if target.is_function:  # A default.
        return "..."
    if not target.is_attribute:
        return None
    real = _real(target)
    if isinstance(real, int):
        return repr(real)
    if isinstance(real, typing.TypeVar):
        return None
    value = target.value
    if isinstance(expr, griffe.ExprSubscript):
        (variable,) = real.__parameters__
        value = _replaced(value, _binder({variable.__name__: expr.slice}))
    return _replaced(value, lambda inner: _spelled_out(inner, pkg, public))


def _rewrite(member, change):
    """Apply a change to every type and default that a member shows."""
    if member.is_attribute:
        member.annotation = _replaced(member.annotation, change)
        if re.search(r"\b_\w", str(member.value)):
            member.value = None
    elif member.is_function:
        parameters = [copy.copy(parameter) for parameter in member.parameters]
        for parameter in parameters:
            parameter.annotation = _replaced(parameter.annotation, change)
            parameter.default = _replaced(parameter.default, change)
        member.parameters = griffe.Parameters(*parameters)
        member.returns = _replaced(member.returns, change)
        member.overloads = [copy.copy(overload) for overload in member.overloads or ()]
        if not _unpacks(member) and any(map(_unpacks, member.overloads)):
            member.overloads = []  # Only the function itself spells out its keywords.
        for overload in member.overloads:
            _rewrite(overload, change)


def _unpacks(function):
    return any("Unpack[" in str(parameter.annotation) for parameter in function.parameters)


def _replaced(expr, change):
    """Copy an expression, with each part for which `change` has an answer replaced."""
    if isinstance(expr, list):
        return [_replaced(part, change) for part in expr]
    if not isinstance(expr, griffe.Expr):
        return expr
    if (changed := change(expr)) is not None:
        return changed
    if isinstance(expr, griffe.ExprName | griffe.ExprAttribute):
        return expr
    parts = {f.name: _replaced(getattr(expr, f.name), change) for f in dataclasses.fields(expr)}
    return dataclasses.replace(expr, **parts)
