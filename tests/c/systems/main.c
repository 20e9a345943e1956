/* Runs the tests of the system that the argument names, or of all. */

#include "expect.h"

int main(int count, char** words) {
    const struct {
        const char* name;
        void (*test)(void);
    } systems[] = {{"characters", test_characters}, {"surfaces", test_surfaces},
                   {"cameras", test_cameras},       {"animation", test_animation},
                   {"input", test_input},           {"combat", test_combat},
                   {"prediction", test_prediction}, {"vr", test_vr}};
    int tested = 0;
    for (size_t index = 0; index < COUNT(systems); ++index) {
        if (count < 2 || same(words[1], systems[index].name)) {
            systems[index].test();
            ++tested;
        }
    }
    EXPECT(tested > 0);
    return 0;
}
