"""Finding regions in a picture, unaided or from dots, and keeping the picture as artwork."""
