/** The data folder. */
package dev.joulebox.playd.store;
