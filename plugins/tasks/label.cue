#Config: {
	// The label whose values are the classes. With a list, a class joins the values with "_", and
	// each label is also scored alone. The default is what a SigMF annotation's `core:label` is named.
	by: *"label" | #Name | [#Name, ...#Name]
}

#Name: string & !=""
