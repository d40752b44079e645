"""Parsers and printers in C++, for the formats that ODS would refuse or treat otherwise than odsgen."""
