shipped_tracks = \
	tracks/airfield.track \
	tracks/block.track \
	tracks/canyon.track \
	tracks/castle.track \
	tracks/clover.track \
	tracks/dunes.track \
	tracks/floe.track \
	tracks/foundry.track \
	tracks/furnace.track \
	tracks/grandprix.track \
	tracks/hairpins.track \
	tracks/harbour.track \
	tracks/icelake.track \
	tracks/islands.track \
	tracks/meadow.track \
	tracks/oldtown.track \
	tracks/orchard.track \
	tracks/oval.track \
	tracks/pinball.track \
	tracks/rink.track \
	tracks/serpent.track \
	tracks/spiral.track \
	tracks/yard.track
