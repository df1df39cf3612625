// Passes each stream of a training window through its own random echoes, and keeps its power.
#Config: {
	// The number of paths, which fade independently.
	paths: *4 | int & >=1 & <=64
	// The mean delay of an echo.
	delaySpreadNs: *300 | number & >=0 & <=1000000
}
