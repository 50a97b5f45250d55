#include "Replies.h"

#include "Framing.h"

namespace kernlint {
namespace {

void send(Json Message) {
  Message["jsonrpc"] = "2.0";
  const std::string Bytes = framed(Message.dump(-1, ' ', false, Json::error_handler_t::replace));
  std::fwrite(Bytes.data(), 1, Bytes.size(), stdout);
  std::fflush(stdout);
}

} // namespace

void reply(const Json &Id, Json Result) { send({{"id", Id}, {"result", std::move(Result)}}); }

void refuse(const Json &Id, Refusal Why, const std::string &Text) {
  send({{"id", Id}, {"error", {{"code", Why}, {"message", Text}}}});
}

void publish(Json Diagnostics) {
  send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(Diagnostics)}});
}

} // namespace kernlint
