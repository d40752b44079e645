odsgen: 1
