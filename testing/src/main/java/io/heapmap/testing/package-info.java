/** Reference data and fixtures for the tests of several modules. */
package io.heapmap.testing;
