"""Expert's inner loops, which numba compiles: the rules on bit sets, the instincts, sampling and playouts.

Nothing here allocates or recurses. All state is in two records that the caller owns: a `Table` and a `Mind`.
"""
