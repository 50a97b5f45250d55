// JSON-RPC messages to the editor, on standard output.
#pragma once

#include "Document.h"

namespace kernlint {

enum class Refusal : int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  NotInitialized = -32002,
  Cancelled = -32800,
};

void reply(const Json &Id, Json Result);
void refuse(const Json &Id, Refusal Why, const std::string &Text);
void publish(Json Diagnostics);

} // namespace kernlint
