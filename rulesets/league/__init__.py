"""League: empire points buy warbands, attacks are secret, and a lost capital makes a vassal."""
