"""La Brisca: tricks with trumps, won on card points."""
