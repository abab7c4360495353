"""Expert's inner loops, which numba compiles: the rules on bit sets, the instincts, sampling and playouts.

Nothing here allocates or recurses. All state is in records that the caller owns: `Table`, `Evidence` and `Mind`.
"""
