"""What the names in C++ and in ODS's stock stand for here."""
