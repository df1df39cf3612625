// Simulated recordings of Wi-Fi, LTE and 5G NR. A field whose comment starts with presets is for those
// alone, and the others refuse it.
#Config: {
	// The scene.
	//   "powder": four transmitters (bes, browning, honors, meb) each loop 802.11a, LTE and NR, 5 MHz wide,
	//             to one receiver at 2.685 GHz.
	//   "tgax":   802.11ac, LTE and NR, 20 MHz wide, cross an office (TGax Model D) to six antennas, at
	//             5 GHz and 20 MS/s.
	//   "bench":  imperfect radios carry the same signals to three receivers 50 cm apart, at 2.495 GHz and 10 MS/s.
	//   "field":  each recording is 2 ms of 802.11, LTE, NR or another signal ("unknown") with its own bandwidth,
	//             load, channel, radios and sample rate. It draws what `cellular`, `lte`, `nr` and `wifi` would set.
	preset: *"powder" | "tgax" | "bench" | "field"

	if preset == "powder" {
		// The length of each recording. The default is 20 ms of LTE; POWDER's have about 5,300,000.
		// Length costs no memory.
		samples: *153600 | int & >=1 & <=1000000000000

		// Mean signal power over the noise in the whole sampled band: a range to draw from for each
		// transmitter and day, or one number.
		snrDB: *{min: *5 | number & >=-40 & <=100, max: *20 | number & >=-40 & <=100} | number & >=-40 & <=100
	}
	if preset == "field" {
		// The range that each recording draws from, or one number.
		snrDB: *{min: *3 | number & >=-40 & <=100, max: *40 | number & >=-40 & <=100} | number & >=-40 & <=100
	}
	if preset == "tgax" || preset == "bench" {
		let perProtocol = {tgax: 100000, bench: 32000}[preset]

		// The length of each recording, in samples of one antenna, up to 6,000,000. The default holds so many
		// windows of 512 samples for each protocol.
		samples: *(512 * div(perProtocol+waveforms-1, waveforms)) | int & >=1

		// Each recording's mean power over its antennas, against the noise in the whole sampled band.
		// A range is refused.
		snrDB: *10 | number & >=-40 & <=100 | {min?: number, max?: number}
	}

	// field: the rates that each recording's receiver draws from. It sees the middle of a wider signal.
	sampleRatesHz?: *[1.92e6, 5e6, 7.68e6, 10e6, 15.36e6, 20e6, 30.72e6] | [number & >=1e6 & <=1e8, ...number & >=1e6 & <=1e8]

	// tgax, bench, field: the number of recordings of each protocol, each with its own payload and channel.
	waveforms?: *500 | int & >=1 & <=10000

	// powder: the number of days. Each has a new channel and SNR for every transmitter, and slightly other clocks.
	days?: *2 | int & >=1 & <=10

	// powder: what draws an SNR of its own. Under "day" the SNR goes with the transmitter, and a model learns it.
	snrPer?: *"day" | "recording"

	// powder: the number of recordings of each protocol from each transmitter on each day.
	sets?: *5 | int & >=1 & <=20

	// powder: with "own", every recording loops a frame with its own payload and cell ID. With "shared",
	// all recordings of a protocol loop the same frame, which a model can learn by heart.
	payload?: *"own" | "shared"

	// powder, field: the rms delay spread of the TDL-C channel; under "field", the greatest. 0 gives a flat channel.
	delaySpreadNs?: *300 | number & >=0 & <=10000

	// What LTE and NR have in common, so that none of it tells them apart.
	cellular?: #Cellular

	// LTE alone.
	lte?: #LTE

	// The layout of the reference signal (DM-RS) in NR's data.
	nr?: #NR

	// Wi-Fi alone.
	wifi?: {
		// powder: the rates that each packet draws from, named by their speed at 20 MHz. The default is all.
		ratesMbps?: *[6, 9, 12, 18, 24, 36, 48, 54] | [...int]
		// The silence after each packet, in microseconds (DIFS is 106 at 5 MHz, and 34 at 20 MHz).
		// A window inside it is noise with a Wi-Fi label.
		gapUs: *0 | number & >=0 & <=1000
	}

	// powder, bench, field: each transmitter and receiver draws its faults once from these ranges.
	hardware?: {
		// The largest gain error between I and Q, of either sign.
		iqGainDB: *0.3 | number & >=0 & <=6
		// The largest phase error between I and Q, of either sign.
		iqPhaseDeg: *2 | number & >=0 & <=45
		// The local oscillator's leakage against the signal. It fills the subcarrier that LTE leaves empty.
		leakageDBc: {
			// The weakest leakage.
			min: *-50 | number & >=-200 & <=0
			// The strongest leakage.
			max: *-30 | number & >=-200 & <=0
		}
		// The rms phase noise.
		phaseNoiseDeg: {
			// The least phase noise.
			min: *0.3 | number & >=0 & <=45
			// The most phase noise.
			max: *1.5 | number & >=0 & <=45
		}
		// The amplifier's saturation power over the mean power at full load.
		backoffDB: {
			// The least headroom.
			min: *8 | number & >=0 & <=100
			// The most headroom.
			max: *14 | number & >=0 & <=100
		}
		// The largest clock error, of either sign, which offsets both carrier and sample rate. Under "powder"
		// a day adds up to a twentieth of it. 0 stands for a shared reference.
		clockPPM: *2 | number & >=0 & <=50
	}

	// Each preset brings in its optional fields, with the defaults above.
	if preset == "powder" {
		days:          _
		sets:          _
		snrPer:        _
		payload:       _
		delaySpreadNs: _
		wifi: ratesMbps: _
	}
	if preset != "powder" {
		waveforms: _
	}
	if preset == "field" {
		sampleRatesHz: _
		delaySpreadNs: _
	}
	if preset != "field" {
		cellular: _
		lte:      _
		nr:       _
		wifi:     _
	}
	if preset != "tgax" {
		hardware: _
	}
}
