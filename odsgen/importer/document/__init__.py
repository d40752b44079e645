"""The definition file in the making, and the steps that make it compile and read well."""
