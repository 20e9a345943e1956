#pragma once

// Hints that compilers spell differently. The first two go inside an attribute list: [[nodiscard, GAMBOL_NOINLINE]].

#if defined(__GNUC__) || defined(__clang__)
#define GAMBOL_FORCE_INLINE gnu::always_inline
#define GAMBOL_NOINLINE gnu::noinline
#define GAMBOL_UNROLL _Pragma("GCC unroll 10")
#else
#define GAMBOL_FORCE_INLINE msvc::forceinline
#define GAMBOL_NOINLINE msvc::noinline
#define GAMBOL_UNROLL
#endif
