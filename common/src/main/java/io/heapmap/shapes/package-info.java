/** {@code format = 'shapes'}: the records of SpatialHadoop's data files, their splits, and refreshing their index. */
package io.heapmap.shapes;
