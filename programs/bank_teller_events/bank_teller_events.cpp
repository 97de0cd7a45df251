// Simulates customers who queue for bank tellers, or leave when the line is long, with a
// discrete-event calendar.
#include <algorithm>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <queue>
#include <tuple>
#include <vector>

class Bank {
public:
    Bank(int tellers, int longest_service) : idle_(tellers), longest_service_(longest_service) {}

    void run(int customers) {
        schedule(Kind::arrival, 20);
        while (!calendar_.empty()) {
            const Event event = calendar_.top();
            calendar_.pop();
            now_ = event.time;
            if (event.kind == Kind::departure) {
                idle_++;
                served_++;
            } else {
                arrive();
                if (--customers > 0)
                    schedule(Kind::arrival, 20);
            }
            start_service();
        }
    }

    friend std::ostream &operator<<(std::ostream &out, const Bank &bank) {
        return out << bank.served_ << " served, " << bank.lost_ << " lost, total wait " << bank.waited_
                   << ", closed at " << bank.now_;
    }

private:
    enum class Kind { departure, arrival };
    struct Event {
        int time;
        Kind kind;
        bool operator<(const Event &other) const { return time != other.time ? time > other.time : kind > other.kind; }
    };

    void schedule(Kind kind, int longest_delay) {
        noise_ = noise_ * 39373 % 2147483647;
        calendar_.push({now_ + 1 + static_cast<int>(noise_ % longest_delay), kind});
    }

    void arrive() {
        if (line_.size() < 8)
            line_.push_back(now_);
        else
            lost_++;
    }

    void start_service() {
        for (; idle_ > 0 && !line_.empty(); idle_--) {
            waited_ += now_ - line_.front();
            line_.pop_front();
            schedule(Kind::departure, longest_service_);
        }
    }

    std::priority_queue<Event> calendar_;
    std::deque<int> line_;
    int idle_, longest_service_, now_ = 0, served_ = 0, lost_ = 0;
    long waited_ = 0, noise_ = 9;
};

int main(int argc, char **argv) {
    if (argc != 4 || std::atoi(argv[3]) < 1) {
        std::cerr << "usage: bank_teller_events CUSTOMERS TELLERS LONGEST_SERVICE\n";
        return 2;
    }
    Bank bank(std::atoi(argv[2]), std::atoi(argv[3]));
    bank.run(std::atoi(argv[1]));
    std::cout << bank << '\n';
}
