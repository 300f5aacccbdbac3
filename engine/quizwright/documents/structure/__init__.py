"""Works out what each block is for, whichever format it came from."""
