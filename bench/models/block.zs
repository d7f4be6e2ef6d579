# The simplest flat surface, which gives a field the least to do.
box(1.2, 1.5, 1.9)
