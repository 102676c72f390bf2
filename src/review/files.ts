// Where a review lies in its package.

export const REVIEW_FOLDER = 'review';
export const REVIEW_PAGE = `${REVIEW_FOLDER}/index.html`;

/** In the head of every page that Rigwright writes for a review. */
export const REVIEW_MARK = '<meta name="generator" content="Rigwright">';

const LINK = / (?:src|href)="([^"]+)"/g;
/** The names that `buildReview` gives, so that an edited page can name no file of the user's. */
const OUR_NAMES = [
  /^(strips|faults|poses)\/\d{2,}(-[a-z0-9_-]+)?\.png$/,
  /^close-ups\/(face|hands|feet|expressions)\.png$/,
  /^(contact\.png|character\.js|viewer\.js)$/,
];

/** The pictures and scripts of a review's page, by their paths inside the package. Another's page has none. */
export function reviewFilesIn(page: string): string[] {
  const links = page.includes(REVIEW_MARK) ? Array.from(page.matchAll(LINK), ([, path]) => path) : [];
  return [...new Set(links)]
    .filter((path) => OUR_NAMES.some((name) => name.test(path)))
    .map((path) => `${REVIEW_FOLDER}/${path}`);
}
