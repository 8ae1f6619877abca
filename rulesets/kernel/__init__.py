"""What every game is made of, and the machine that plays one."""
