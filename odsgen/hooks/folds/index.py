"""The folds that version 0.1's definition of `index` names. Users' copies of it still do."""

from odsgen.hooks.folds.copies import fold_as_bundled

fold_add = fold_sub = fold_mul = fold_divs = fold_divu = fold_ceildivs = fold_ceildivu = fold_as_bundled
fold_floordivs = fold_rems = fold_remu = fold_maxs = fold_maxu = fold_mins = fold_minu = fold_as_bundled
fold_shl = fold_shrs = fold_shru = fold_and = fold_or = fold_xor = fold_casts = fold_castu = fold_cmp = fold_as_bundled
