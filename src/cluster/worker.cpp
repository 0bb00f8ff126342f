#include "cluster/crew.hpp"
#include "holdfast/cluster/scheduler.hpp"
#include "holdfast/cluster/signals.hpp"
#include "holdfast/cluster/timetable.hpp"

namespace holdfast {

int serve(World& world) {
  std::optional<Crew> crew;
  int reported_signal = 0;
  double last_heard = steady_seconds();
  while (true) {
    if (std::optional<Letter> letter = world.receive()) {
      last_heard = steady_seconds();
      if (letter->subject == Subject::greeting) {
        const auto asked = decode<unsigned>(letter->body);
        const unsigned threads = asked > 0 ? asked : world.cores();
        crew.emplace(threads);
        world.send(0, Subject::greeting, encode(threads));
      } else if (letter->subject == Subject::context) {
        crew->add_context(std::make_shared<const Bytes>(std::move(letter->body)));
      } else if (letter->subject == Subject::order) {
        crew->accept(decode<Order>(letter->body));
      } else {
        world.send(0, Subject::dismissal, Bytes{});
        return decode<int>(letter->body);
      }
      continue;
    }

    const double pause = poll_pause(steady_seconds() - last_heard);
    if (!crew) {
      sleep_seconds(pause);
    } else if (const std::optional<Report> report = crew->report(pause)) {
      last_heard = steady_seconds();
      world.send(0, Subject::report, encode(*report));
    } else if (stop_signal() != reported_signal) {
      reported_signal = stop_signal();
      world.send(0, Subject::report, encode(Report{.signal = reported_signal}));
    }
  }
}

}  // namespace holdfast
