#Config: {
	// Where the network runs. CUDA_VISIBLE_DEVICES picks among several GPUs.
	device: *"cpu" | "cuda"
}
