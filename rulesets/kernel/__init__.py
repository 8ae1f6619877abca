"""What every game is made of. A game imports any of it but `engine` and `journal`."""
