#pragma once

/// Marks what libkinfant exports.
#define KINFANT_API __attribute__((visibility("default")))
