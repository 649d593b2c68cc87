"""What the API reference cannot tell from the source text alone."""

import importlib
import inspect

import attrs
import griffe


class MainNamesFirst(griffe.Extension):
    """Starts a module's page with its `Rules` and its `State`."""

    def on_module_members(self, *, mod, **_):
        """Move them above the first line, since a page follows the order of the source."""
        for line, name in enumerate(("Rules", "State"), -2):
            if name in mod.members and mod.members[name].is_alias:
                mod.members[name].alias_lineno = line


class AttrsSignatures(griffe.Extension):
    """Gives each `attrs` class its real signature, and hides the `attrs.field(...)` calls."""

    def on_class_members(self, *, cls, **_):
        """Add `__init__` to a class that users construct, which has no private field."""
        real = getattr(importlib.import_module(cls.module.path), cls.name, None)
        if real is None or not attrs.has(real):
            return
        fields = {field.alias: field for field in attrs.fields(real) if field.init}
        declared = {name: cls.members[name] for name in fields if name in cls.members}
        for member in declared.values():
            member.value = None
        if "__init__" in cls.members or fields.keys() != declared.keys():
            return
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
