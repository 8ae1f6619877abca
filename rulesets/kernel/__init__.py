"""What every game is made of. A game imports these modules, and not the two folders."""
