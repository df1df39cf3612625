#Config: {
	// The unpacked download, GlobecomPOWDER, or the folder that holds it.
	path!: string & !="" @path()
}
