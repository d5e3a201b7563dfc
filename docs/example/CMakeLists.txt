cmake_minimum_required(VERSION 3.22)
project(best_genes LANGUAGES CXX)

find_package(pairwave REQUIRED)
add_executable(best_genes best_genes.cpp)
target_link_libraries(best_genes PRIVATE pairwave::pairwave)
