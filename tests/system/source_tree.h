// For tests that build a program in a directory of their own, and run pca there.
#pragma once

#include <cppunit/TestFixture.h>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace pca::test {

class SourceTreeFixture : public CppUnit::TestFixture {
protected:
    Outcome pca(Words words, int status = 0) const {
        words.insert(words.begin(), pcaPath());
        Outcome outcome = run({.words = words, .directory = tree.path()});
        assertStatus(status, outcome);
        return outcome;
    }

    Scratch tree;
};

}  // namespace pca::test
