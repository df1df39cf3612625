// The schema of a policy for `monitor`. A transmission that no rule allows raises an alert.
#Policy: {
	// The IANA name of the zone whose clocks the slots go by, such as "America/Denver" or "UTC".
	// Slots need it.
	timeZone?: string & !=""

	// What an event of the class "unknown" does: it raises an alert, or the rules judge it as sent by the
	// transmitter "unknown" with the protocol "unknown".
	unknown: *"alert" | "judge"

	// What is allowed. With no rule, every transmission raises an alert.
	rules!: [...#Rule]
}

// A rule allows what meets all its fields. One that is left out allows anything.
#Rule: {
	// Names the rule in alerts.
	name!: string & !=""

	// Who may send, as the model's training labels name them.
	transmitter?: string & !=""

	// What may be sent, as the model's training labels name it.
	protocols?: [string, ...string]

	// Where the centre frequency may lie, ends included.
	band?: {
		minHz!: number & >=0
		maxHz!: number & >0
	}

	// When it may be sent.
	slots?: [#Slot, ...#Slot]
}

// A stretch of the day by the clock on the wall, which holds `from` and not `to`. If `to` is the earlier,
// the slot runs past midnight.
#Slot: {
	// The days on which the slot starts. The default is every day.
	days?: [#Day, ...#Day]

	// Times, as "08:30". The day's end is "24:00".
	from: *"00:00" | string
	to:   *"24:00" | string
}

#Day: "Mon" | "Tue" | "Wed" | "Thu" | "Fri" | "Sat" | "Sun"
