// The three.js runtime on whole packages, in Chromium. What is given to `evaluate` runs there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { manifestIn, packageFolder } from '../support/packages.js';
import { program } from '../support/programs.js';
import { openBrowser } from './browser.js';

declare const lab: typeof import('./lab.js');

const chromium = program('chromium', 'the three.js runtime');

describe.skipIf(chromium.isSkipped)('in a browser', () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  const folders: Record<string, string> = {};
  beforeAll(async () => {
    for (const kind of ['quadruped', 'humanoid'] as const) folders[kind] = await packageFolder(kind);
    browser = await openBrowser(chromium.path, Object.assign(folders, { other: folders.humanoid }));
  });
  afterEach(() => {
    for (const path of browser.files.keys()) if (path.startsWith('/other/')) browser.files.delete(path);
    expect(browser.complaints.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  describe.each([
    ['/humanoid', ['walk', 'jog', 'run', 'sprint']],
    ['/quadruped', ['walk', 'trot', 'gallop']],
  ])('%s', (folder, ladder) => {
    it('goes from rest to its top gait and back, and its soles slip under 2 % in each', async () => {
      const { steady, last } = await browser.page.evaluate(async (from) => {
        const character = await lab.spawn(from);
        const { gaits, intent } = character.controller;
        // Off each clip's own speed, so that the playback must be matched.
        const speeds = [...gaits.map(({ speed }) => 1.08 * speed), ...gaits.map(({ speed }) => 0.92 * speed).reverse()];
        const steady = speeds.map((speed) => {
          intent.velocity = [0.6 * speed, 0, 0.8 * speed];
          lab.run(character, 1.5);
          return { ...lab.watchFeet(character, 1.5, 120), clips: character.frame.clips.map(({ name }) => name) };
        });
        intent.velocity = [0, 0, 0];
        lab.run(character, 1);
        return { steady, last: { clips: character.frame.clips, velocity: character.controller.velocity } };
      }, folder);
      expect(steady.map(({ clips }) => clips.join())).toEqual([...ladder, ...ladder.toReversed()]);
      for (const { slip, duty, clips } of steady) {
        expect(duty, clips[0]).toBeGreaterThan(0.2);
        expect(slip, clips[0]).toBeLessThan(0.02);
      }
      expect(last).toMatchObject({ clips: [{ name: 'idle', weight: 1 }], velocity: [0, 0, 0] });
    });

    it('has every bone in the same place at 60 and 120 Hz, over hills', async () => {
      const [slow, fast] = await browser.page.evaluate(async (from) => {
        const drive = async (rate) => {
          const character = await lab.spawn(from, { ground: (x, z) => 0.3 * Math.sin(x) * Math.sin(z / 2) });
          const { controller, object } = character;
          const { speed } = controller.gaits.at(-1);
          return [0, 0.3, 1, 1, 1, 0.5, 0.1, 0].map((share, leg) => {
            controller.intent.velocity = [share * speed * Math.sin(leg / 2), 0, share * speed * Math.cos(leg / 2)];
            if (leg === 3) controller.jump();
            lab.run(character, 0.9, undefined, rate);
            return object.getObjectsByProperty('isBone', true).flatMap((bone) => lab.placeOf(bone).toArray());
          });
        };
        return [await drive(60), await drive(120)];
      }, folder);
      expect(Math.hypot(...slow.at(-1).slice(0, 3))).toBeGreaterThan(4);
      const gaps = slow.flatMap((places, leg) => places.map((value, at) => Math.abs(value - fast[leg][at])));
      expect(Math.max(...gaps)).toBeLessThan(1e-5);
    });

    it('stands every foot on a slope, which it does not without IK', async () => {
      const [placed, plain] = await browser.page.evaluate(async (from) => {
        const ground = (x, z) => 0.3 * x + 0.2 * z;
        const cross = async (footIk) => {
          const character = await lab.spawn(from, { ground, footIk });
          character.controller.intent.velocity = [0, 0, character.controller.gaits[0].speed];
          lab.run(character, 1.5);
          const { lowest, slip } = lab.watchFeet(character, 2, 60, ground);
          return { slip, gap: Math.max(...lowest.map(Math.abs)) / character.manifest.height };
        };
        return [await cross(true), await cross(false)];
      }, folder);
      expect(placed.gap).toBeLessThan(0.004);
      expect(placed.slip).toBeLessThan(0.03);
      expect(plain.gap).toBeGreaterThan(0.012);
    });
  });

  it('is seen to slip when its manifest states speeds that are 5 % wrong', async () => {
    const manifest = manifestIn(folders.humanoid);
    for (const clip of manifest.clips) clip.speed &&= 1.05 * clip.speed;
    // As Notepad saves it.
    browser.files.set('/other/manifest.json', `\ufeff${JSON.stringify(manifest, null, 2).replaceAll('\n', '\r\n')}`);
    const { slip } = await browser.page.evaluate(async () => {
      const character = await lab.spawn('/other');
      character.controller.intent.velocity = [0, 0, character.controller.gaits[0].speed];
      lab.run(character, 1.5);
      return lab.watchFeet(character, 1.5, 120);
    });
    expect(slip).toBeGreaterThan(0.04);
  });

  it('waves with the arm while the legs walk on', async () => {
    const { rise, slip } = await browser.page.evaluate(async () => {
      const character = await lab.spawn('/humanoid');
      const { controller } = character;
      controller.intent.velocity = [0, 0, controller.gaits[0].speed];
      lab.run(character, 1);
      controller.play('wave');
      const { slip } = lab.watchFeet(character, 1, 120);
      return { slip, rise: lab.placeOf(character.bone('rightHand')).y - lab.placeOf(character.bone('chest')).y };
    });
    expect(rise).toBeGreaterThan(0);
    expect(slip).toBeLessThan(0.02);
  });

  it('trails its hair, keeps it out of the colliders, and lets it settle', async () => {
    const { trail, settled, inside, insideWithout } = await browser.page.evaluate(async () => {
      const { THREE, placeOf } = lab;
      const [hairy, stiff] = [await lab.spawn('/humanoid'), await lab.spawn('/humanoid', { springs: false })];
      const { springs, colliders } = hairy.manifest;
      const tipOf = (character) => placeOf(character.bone(springs[0].bones.at(-1)));
      const offsetAfter = (speed) => {
        for (const character of [hairy, stiff]) {
          character.controller.intent.velocity = [0, 0, speed];
          lab.run(character, 3);
        }
        return tipOf(hairy).sub(tipOf(stiff));
      };
      const [hanging, running, stopped] = [0, 4, 0].map(offsetAfter);
      const [trail, settled] = [hanging.z - running.z, stopped.distanceTo(hanging)];
      // Thrown backwards, the hair is pressed against the head and the neck.
      const chains = springs.map((chain) => ({ bones: chain.bones.slice(1), capsules: chain.colliders }));
      const depthWhenThrown = (character) => {
        let deepest = -Infinity;
        Object.assign(character.controller.intent, { facing: 0, velocity: [0, 0, -10] });
        lab.run(character, 1.5, () => {
          for (const { bones, capsules } of chains)
            for (const { bone, from, to, radius } of capsules.map((at) => colliders[at])) {
              const axis = new THREE.Line3(new THREE.Vector3(...from), new THREE.Vector3(...to));
              axis.applyMatrix4(character.bone(bone).matrixWorld);
              for (const place of bones.map((name) => placeOf(character.bone(name))))
                deepest = Math.max(
                  deepest,
                  radius - place.distanceTo(axis.closestPointToPoint(place, true, place.clone())),
                );
            }
        });
        return deepest;
      };
      const inside = depthWhenThrown(hairy);
      const bare = await lab.runtime.loadPackage('/humanoid');
      for (const chain of bare.manifest.springs) chain.colliders = [];
      return { trail, settled, inside, insideWithout: depthWhenThrown(bare.spawn()) };
    });
    expect(trail).toBeGreaterThan(0.03);
    expect(settled).toBeLessThan(0.005);
    expect(inside).toBeLessThan(0);
    expect(insideWithout).toBeGreaterThan(0.005);
  });

  it('blinks, eases into an expression, follows a point with its eyes, and leaves its twin alone', async () => {
    const seen = await browser.page.evaluate(async () => {
      const [character, twin] = [await lab.spawn('/humanoid'), await lab.spawn('/humanoid')];
      const weightOf = (who, name) => {
        const mesh = lab.meshesOf(who).find(({ morphTargetDictionary = {} }) => name in morphTargetDictionary);
        return mesh.morphTargetInfluences[mesh.morphTargetDictionary[name]];
      };
      const lids = [];
      character.face.blinks = true;
      lab.run(character, 13, () => lids.push(weightOf(character, 'eyeBlinkLeft')));
      character.face.set('mouthSmileLeft', 1, 0.2);
      character.face.lookAt = new lab.THREE.Vector3(1, 1.2, 4);
      const smiles = [0.1, 0.2].map((seconds) => {
        lab.run(character, seconds);
        return weightOf(character, 'mouthSmileLeft');
      });
      lab.run(twin, 13.3);
      const [eye, other] = [character, twin].map((who) => who.bone(who.manifest.face.leftEye).quaternion);
      return { lids, smiles, twin: weightOf(twin, 'mouthSmileLeft'), gaze: eye.angleTo(other) };
    });
    expect(seen.lids.filter((lid, at) => lid > 0.99 && seen.lids[at - 1] <= 0.99).length).toBeGreaterThanOrEqual(2);
    expect(seen.lids.filter((lid) => lid === 0).length).toBeGreaterThan(0.8 * seen.lids.length);
    expect(seen).toMatchObject({
      smiles: [expect.closeTo(0.5), 1],
      twin: 0,
      gaze: expect.closeTo(Math.atan(1 / 4), 0.7),
    });
  });

  it('keeps the width of a twisted bar by dual quaternions, where linear skinning pinches it', async () => {
    const [linear, dual, again] = await browser.page.evaluate(() => {
      const { THREE } = lab;
      const geometry = new THREE.CylinderGeometry(0.5, 0.5, 2, 48, 32);
      const shares = [...geometry.attributes.position.array].filter((_, at) => at % 3 === 1).map((y) => (y + 1) / 2);
      const slots = (values) => new THREE.Float32BufferAttribute(shares.flatMap(values), 4);
      geometry.setAttribute(
        'skinIndex',
        slots(() => [0, 1, 0, 0]),
      );
      geometry.setAttribute(
        'skinWeight',
        slots((share) => [1 - share, share, 0, 0]),
      );
      const bar = new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial());
      const bones = [new THREE.Bone(), new THREE.Bone()];
      bar.add(...bones).bind(new THREE.Skeleton(bones));
      bones[1].rotation.y = (2 * Math.PI) / 3;
      const camera = new THREE.OrthographicCamera(-1, 1, 0.01, -0.01, -2, 2);
      return ['linear', 'dual-quaternion', 'linear'].map((method) => {
        lab.runtime.setSkinning(bar, method);
        return lab.draw(bar, camera, 200, 1).filter((value, at) => at % 4 === 0 && value > 0).length;
      });
    });
    // The middle of a linear blend of two turns 120° apart has cos 60° of the width.
    expect([linear, dual, again]).toEqual([50, 100, 50].map((width) => expect.closeTo(width, -0.7)));
  });

  it('draws a running character by dual quaternions where linear skinning draws it', async () => {
    const { covered, changed } = await browser.page.evaluate(async () => {
      const { THREE } = lab;
      const character = await lab.spawn('/humanoid', { position: [3, 0, 1] });
      character.controller.intent.velocity = [3, 0, 0];
      lab.run(character, 1);
      const scene = new THREE.Scene().add(character.object, new THREE.HemisphereLight('white', 'white', 3));
      const camera = new THREE.OrthographicCamera(-0.75, 0.75, 1.5, 0, -2, 2);
      camera.position.copy(character.object.position);
      const [linear, dual] = ['linear', 'dual-quaternion'].map((method) => {
        character.skinning = method;
        return lab.draw(scene, camera, 200, 200).filter((_, at) => at % 4 === 1);
      });
      return {
        covered: linear.filter((green) => green > 0).length,
        changed: linear.filter((green, at) => green > 0 !== dual[at] > 0).length,
      };
    });
    expect(covered).toBeGreaterThan(3000);
    expect(changed).toBeGreaterThan(0);
    expect(changed).toBeLessThan(0.03 * covered);
  });

  it('sheds triangles with distance, and keeps a level for a little of the way back', async () => {
    const { out, back } = await browser.page.evaluate(async () => {
      const character = await lab.spawn('/humanoid', {}, { lods: true });
      const camera = new lab.THREE.PerspectiveCamera(45);
      const trianglesAt = (distance) => {
        camera.position.z = distance;
        character.update(0, camera);
        return lab.meshesOf(character).reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0) / 3, 0);
      };
      const distances = Array.from({ length: 120 }, (_, at) => 1.04 ** at);
      return { out: distances.map(trianglesAt), back: distances.toReversed().map(trianglesAt).reverse() };
    });
    const { triangles, lods } = manifestIn(folders.humanoid);
    expect([...new Set(out)]).toEqual([triangles, ...lods.map((lod) => lod.triangles)]);
    expect([...new Set(back)]).toEqual([...new Set(out)]);
    expect(back.filter((count, at) => count < out[at]).length).toBeGreaterThanOrEqual(lods.length);
  });

  it.each([
    ['manifest.json', () => null, /manifest.json is missing \(HTTP 404\)/],
    ['manifest.json', () => '<!doctype html>', /is a web page/],
    ['manifest.json', () => '{"version": 1,', /is not JSON/],
    ['manifest.json', () => '{"version": 99}', /has version 99.*update rigwright/],
    ['manifest.json', () => readFileSync(join(folders.quadruped, 'manifest.json')), /does not match its manifest/],
    ['character.web.glb', () => 'version https://git-lfs.github.com/spec/v1', /git lfs pull/],
    [
      'character.web.glb',
      () => readFileSync(join(folders.humanoid, 'character.web.glb')).subarray(0, 9000),
      /cut short/,
    ],
  ])('says what is wrong with %s (%#)', async (file, content, message) => {
    browser.files.set(`/other/${file}`, content());
    await expect(browser.page.evaluate(() => lab.runtime.loadPackage('/other').then(() => 0))).rejects.toThrow(message);
  });

  it('plays the example, which is under 60 lines, from the keyboard', async () => {
    expect(readFileSync('examples/index.html', 'utf8').trimEnd().split('\n').length).toBeLessThan(60);
    const { page } = browser;
    await page.goto('/examples/?package=/quadruped');
    await page.waitForSelector('canvas');
    expect(await page.textContent('p')).toContain('go · Shift');
    await page.keyboard.down('KeyD');
    await page.waitForFunction('character.object.position.x > 0.3');
    expect(await page.evaluate('character.frame.clips.map(({ name }) => name)')).not.toContain('idle');
  });
});
