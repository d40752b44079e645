# Directives and traits for ops with regions and branches.
odsgen: 1
