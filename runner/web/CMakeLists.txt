tourney_library(web COLD USES core LINKS fmt::fmt)
tourney_embed(tourney_web picture_style page/inks.css)
