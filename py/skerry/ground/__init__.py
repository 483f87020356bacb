"""What every family of worlds makes, and all that places, pictures and exports start from."""
