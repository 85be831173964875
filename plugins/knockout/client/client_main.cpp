#include "client.hpp"

#ifndef KNOCKOUT_STRATEGY
#define KNOCKOUT_STRATEGY ""
#endif

int main() { return tourney::knockout::run_client(KNOCKOUT_STRATEGY); }
