// The transmit streamer. It puts timed bursts on the bench's air.
#pragma once

#include "bench.hpp"

#include <uhd/stream.hpp>
#include <uhd/version.hpp>

class transmitter : public uhd::tx_streamer {
    using event = uhd::async_metadata_t;

public:
    transmitter(std::shared_ptr<bench> shared, size_t channel) : shared(shared), b(*shared), channel(channel) { b.plan.log("tx streamer"); }
    ~transmitter() override { b.plan.log("tx freed"); }

    size_t get_num_channels() const override { return 1; }
    size_t get_max_num_samps() const override { return 363; }
#if UHD_VERSION >= 4080000
    void post_output_action(const std::shared_ptr<uhd::rfnoc::action_info>&, const size_t) override {}
#endif

    size_t send(const buffs_type& in, const size_t offered, const uhd::tx_metadata_t& md, const double) override {
        lock held(b.mutex);
        const frontend& tx = b.boards[channel].tx;
        if (md.start_of_burst) {
            const double at = md.has_time_spec ? md.time_spec.get_real_secs() - b.offset(channel) : b.now();
            b.air.push_back({std::llround(at * tx.rate), tx.rf, tx.gain, {}});
            outcome = at < b.now() ? event::EVENT_CODE_TIME_ERROR : scripted_outcome();
        }
        const size_t n = std::min<size_t>(offered, 5000); // A real one may take less than it is offered, too.
        const sample* samples = static_cast<const sample*>(in[0]);
        for (size_t i = 0; i < n; i++) {
            if (std::abs(samples[i].real()) >= 1 || std::abs(samples[i].imag()) >= 1) throw uhd::value_error("a sample is past full scale");
        }
        auto& sent = b.air.back().samples;
        const bool ran_dry = n > 0 && !sent.empty() && b.air.back().start + sent.size() < b.now() * tx.rate;
        if (outcome == event::EVENT_CODE_BURST_ACK && ran_dry) outcome = event::EVENT_CODE_UNDERFLOW;
        if (outcome == event::EVENT_CODE_BURST_ACK) sent.insert(sent.end(), samples, samples + n);
        if (md.end_of_burst) {
            b.plan.log("burst");
            if (outcome != 0) events.push_back(outcome);
        }
        return n;
    }

    bool recv_async_msg(event& md, double timeout) override {
        if (events.empty()) {
            sleep_for(timeout);
            return false;
        }
        md.event_code = event::event_code_t(events.front());
        events.pop_front();
        return true;
    }

private:
    // The fault CODE@N:SIZE gives SIZE bursts from the Nth that event code, and sends nothing of them.
    // A kind of receive fault in place of CODE strikes inside them. Late bursts do not count.
    int scripted_outcome() {
        const int index = b.bursts++;
        for (const auto& f : b.tx_faults) {
            if (index < f.at || index >= f.at + f.size) continue;
            if (std::isdigit(f.kind[0])) return std::stoi(f.kind);
            b.rx_faults.push_back({f.kind, b.air.back().start + 1500 - b.origin, 10});
        }
        return event::EVENT_CODE_BURST_ACK;
    }

    const std::shared_ptr<bench> shared;
    bench& b;
    const size_t channel;
    int outcome = 0;
    std::deque<int> events;
};
