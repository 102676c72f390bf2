/** Of every file in a zip that we write. A fixed date keeps the bytes the same. */
export const ZIP_DATE = new Date(2000, 0, 1);
