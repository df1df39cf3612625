#Config: {
	// "rms" scales each window to a mean power (I² + Q²) of 1 over its samples and streams.
	// "min-max" maps the window's least value to 0 and its greatest to 1, over I, Q and streams.
	// Either gives zeros where there is nothing to scale.
	// "none" leaves the window as it is, so that a sweep or a search can turn the step off.
	method: *"rms" | "min-max" | "none"
}
