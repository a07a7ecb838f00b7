"""Identity, resource types, CRD schemas and the generation rule. Pure: no I/O, no clock."""
