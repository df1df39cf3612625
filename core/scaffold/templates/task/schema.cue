#Config: {
	// The label to look at.
	label: *"protocol" | string

	// The value to detect. All others are the class "other".
	value: *"802.11a" | string & !="other" & !=""
}
