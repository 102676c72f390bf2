// What a picture shows, or why no character can be made of it.
import { SIDES } from '../../model/body.js';
import { InputError } from '../../model/errors.js';
import type { RgbaImage } from '../../model/material.js';
import { cutOut } from '../../vision/cut-out.js';
import type { Networks } from '../../vision/networks.js';
import { landmarkPose, readBody } from './landmark-pose.js';
import { outlinePose } from './outline-pose.js';
import type { Pose } from './pose.js';
import { type Subject, subjectOf } from './subject.js';

export async function readFigure(image: RgbaImage, networks: Networks): Promise<{ subject: Subject; pose: Pose }> {
  const subject = subjectOf(image, await cutOut(image, networks));
  const body = await readBody(subject, networks);
  return { subject, pose: (body && landmarkPose(subject, body)) ?? outlinePose(subject) };
}
