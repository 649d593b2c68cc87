"""Any game that is `boardrules.protocols.Encodable`, in the interface of another library.

Import `boardrules.adapters.pettingzoo` or `boardrules.adapters.openspiel`. Each needs the extra of
its name, and this package loads neither.
"""

__all__: list[str] = []
